"""Turns texts into findings. Slow and offline: the serving process never imports it."""
