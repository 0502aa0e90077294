event:
  hurt: {fields: {damage: 1}}

effect:
  Sparks: {burst: 2, rate: 20, duration: 0.2, lifespan: 0.1, size: = 1 - life}

actor:
  Ball:
    params:
      speed: 1.0
      Size: {choices: {Small: {scale: 0.5}, Big: {scale: 2}}, default: Small}
    position: = vec3(sin(age * speed), node("/player").world_position.y ?? 0, 9)
    symbols: {mark: 3, name: = label + "!"}
    components: {Mover: {pace: = speed + wind}}
  Crate: {model: {shape: box}, body: {}}

scene:
  Main:
    children:
      camera: {position: [0, 2, 8], camera: {}, follow: /player}
      level:
        ground:
          rows: "...\n.#.\n"
          legend: {"#": {wall: {}}, .: {floor: {}}}
      crate: {use: Crate, position: [0.2, 0.5, 0], on: {contact: {set: {points: = points + 1}}}}
      goal: {area: {size: 4}, on: {enter: {send: {event: hurt, with: {damage: 2}}}}}
      player:
        position: [-1, 0.6, 0]
        symbols: {health: 5}
        character: {size: 1, walk: "= vec3(move_x, 0, 0)", jump: = jump_pressed}
        on:
          hurt: [{wait: 0.05}, {set: {health: = health - damage}}]
          pressed jump: [{effect: Sparks}, {spawn: {actor: Ball, with: {speed: 2}}}]
          every 0.04: {tween: {to: {wind: = wind + 1}, seconds: 0.05}}
      guard:
        behavior:
          loop: true
          steps:
            - {go_to: {node: /player}, for: 0.05}
            - random: [{wander: 2, for: 0.05}, {patrol: [[1, 0, 0.5], [-1, 0, -0.5]], for: 0.05}]
      banner: {model: banner.kmesh, animation: wave, sound: {use: short.ogg, loop: true}}
      balls:
        repeat: = 1 + floor(wind) % 3
        use: = if(wind > 0, "Ball", "Crate")
      room: {components: {Room: {}}, children: {ball: Ball}}
      slider:
        interface: {type: slider, value: = volume}
        on: {change: {set: {volume: = value}}}
  Other:
    children: {ball: {use: Ball, with: {Size: Big}}}
