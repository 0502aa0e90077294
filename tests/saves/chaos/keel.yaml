symbols: {wind: 1.0, label: calm, heard: 0, gust: = wind * 2 + sin(time)}
input:
  actions: {jump: [space]}
  axes: {move_x: {negative: [a], positive: [d]}}
