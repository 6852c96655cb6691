"""Work in the background. No other package starts a thread or a process, or sleeps.

A job (`jobs`) is a generator whose partial results a figure draws; `schedulers` run it. A task (`task`) is
one-off work on a thread. Either can call into a child process (`process`, `pool`).
"""
