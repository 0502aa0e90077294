name: Falling bodies
