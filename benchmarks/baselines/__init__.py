"""What dishbot is compared with. Each module runs as a process of its own."""
