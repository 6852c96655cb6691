"""What pictures are made of: marks, axes, the camera, text and colours. No Qt, and no least squares."""
