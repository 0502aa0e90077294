format: 1
name: Coins
window: {width: 1280, height: 720, samples: 4}

input:
  axes:
    move_x: {negative: [a, left], positive: [d, right], analog: [pad_left_x]}
    move_y: {negative: [s, down], positive: [w, up], analog: [pad_left_y]}

symbols:
  coins: 8 # Try: keel run --set coins=20
  collected: 0 # src/game.c counts it up.
  won: = collected >= coins
