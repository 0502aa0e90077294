# A little of everything that a save or a recording holds. ../playground.c is its game.
symbols: {wind: 1.0, label: calm, points: 0, volume: 0.5}
input:
  actions: {jump: [space]}
  axes: {move_x: {negative: [a], positive: [d]}}
