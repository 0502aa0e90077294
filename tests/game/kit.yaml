# Every part of the kit at once. At 0.6 s a body is falling, a tween, a wait and an action of C's are
# under way, two behaviours are walking, a clip and a sound are playing, and a button has the focus.
ground:
  Yard:
    rows: |
      #########
      #P.c.c..#
      #.###.r.#
      #G..k..H#
      #########
    legend:
      "#": {wall: {}}
      .: {floor: {}}
      r: {floor: ramp.obj}
      c: Coin
      G: Guard
      H: Hound
      k: Crate
      P: {start: /game/player}

actor:
  Coin:
    model: {shape: sphere}
    scale: 0.3
    position: [0, 0.5, 0]
    area: {}
    on:
      enter player:
        - set: {coins: = coins + 1}
        - sound: short.ogg
        - tween: {to: {scale: 0}, seconds: 0.3}
        - wait: 0.1
        - destroy
  Crate: {model: {shape: box}, scale: 0.5, position: [0, 4, 0], body: {spin: [0, 90, 0]}}
  Guard:
    position: [0, 0.5, 0]
    character: {}
    behavior: {patrol: [[1, 0, 0], [0, 0, 0]], label: post}
    on: {arrived: {if: = label == 'post' && point == 1, do: {set: {laps: = laps + 1}}}}
  Hound:
    behavior: {do: {home: {}}}
    on: {arrived: {set: {homed: true}}}

scene:
  Main:
    sound: {use: short.ogg, loop: true, group: music}
    on:
      after 0.6: {pause: = halts}
      after 3: quit
    children:
      game:
        symbols: {coins: 0, laps: 0, homed: false, flaps: 0, naps: 0}
        components: {Waker: {}}
        on: {start: [{nap: {}}, {set: {naps: = naps + 1}}]}
        children:
          level: {ground: Yard}
          player: {tags: [player], position: [0, 0.5, 0], character: {walk: [3, 0, 0]}}
          eye: {camera: {}, follow: ../player}
          gull:
            model: gull.glb
            animation: {}
            on:
              after 0.5: {clip: {name: Flap, once: true}}
              clip_ended: {set: {flaps: = flaps + 1}}
          ramp: {model: ramp.obj, position: [7, 0, 1], body: static}
          ball: {model: {shape: sphere}, scale: 0.2, position: [7, 2, 1], body: {bounce: 0.5}}
          score: {interface: {type: button, text: = "Coins " + str(coins)}}
