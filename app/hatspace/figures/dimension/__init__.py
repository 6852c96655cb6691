"""The `dimension` figure: prediction error against the number of inputs."""
