"""Work that runs in the background, with its progress and its cancelling."""
