"""The running application, driven by pointer events, command ids and a clock. No Qt, and no threads."""
