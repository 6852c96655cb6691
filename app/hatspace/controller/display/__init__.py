"""The frames that hosts paint, and the pointer on them."""
