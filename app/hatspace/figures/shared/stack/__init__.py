"""What the figures share to show that the heights of the points are the coordinates of one vector."""
