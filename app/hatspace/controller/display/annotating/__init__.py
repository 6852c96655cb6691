"""Drawing with the pen and writing callouts."""
