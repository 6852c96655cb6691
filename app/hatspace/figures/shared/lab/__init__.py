"""What the figures of simulated experiments share: settings, runs, wording and the plot of trials."""
