format: 1
name: Maze
input:
  axes:
    move_x: {negative: [a, left], positive: [d, right], analog: [pad_left_x]}
    move_z: {negative: [w, up], positive: [s, down], analog: [pad_left_y]}
