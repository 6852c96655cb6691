"""Things in space on their way to the page: what every renderer of `Solids` shares."""
