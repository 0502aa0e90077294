# A short walk, for a picture: keel run --input stroll.yaml
format: 1
ticks:
  5: {gesture: accept}
  10: {move_x: -0.3, move_y: -0.6}
  70: {move_x: 0.8, move_y: 0.6}
  200: {move_x: 0.3, move_y: 0}
  250: {move_x: 0.2, move_y: -0.6}
  320: {move_x: 0.8, move_y: 0}
  392: {quack: tap}
