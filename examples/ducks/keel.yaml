format: 1
name: Ducks in a Row
scene: Title
seed: 1
window: {width: 960, height: 540}

input:
  actions:
    quack: [space, pad_a]
    menu: [escape, p, pad_start]
  axes:
    move_x: {negative: [a, left], positive: [d, right], analog: [pad_left_x]}
    move_y: {negative: [s, down], positive: [w, up], analog: [pad_left_y]}

symbols:
  music_volume: 0.5
  shadows: false # Real ones, for a machine with a GPU. The pause menu has a switch.
