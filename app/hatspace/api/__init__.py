"""What lies behind `hatspace.fit`, `hatspace.show` and `hatspace.export`."""
