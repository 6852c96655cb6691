"""How the picture is framed: the disc that stands for the plane, its size on the page, and the home view."""
