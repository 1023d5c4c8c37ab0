"""What every layer needs: errors, arguments, limits and threads. Nothing here knows poker."""
