# What the animals do. looks.yaml says how they look.
actor:
  Duck:
    tags: [duck]
    symbols:
      daze: 0
      safe: = daze > 0 || outcome != "playing" || node("/pond").occupants > 0
      steer: = vec3(move_x, 0, -move_y) * if(outcome == "playing", 1, 0)
    components: {Duck: {reach: 3.5, rest: 2.5, can_quack: = outcome == "playing"}}
    rotation: [0, 180, 0]
    character:
      size: [0.8, 1, 0.8]
      offset: [0, 0.5, 0]
      step_height: 0.15
      ignores: [fox] # Or one that cowered in a gap would block it.
      walk: = steer / max(1, length(steer)) * 5
      turn_speed: 800
    children:
      look: {use: Looks/Duck, visible: = fract(daze * 6) < 0.6}
    on:
      quacked:
        - sound: {play: sounds/quack.ogg, pitch: = 0.95 + random(tick) / 8}
        - effect: Quack
      bitten:
        - sound: sounds/bite.ogg
        - effect: Feathers
        - set: {daze: 2.5}
        - tween: {to: {daze: 0}, seconds: 2.5, ease: linear}

  Duckling:
    tags: [duckling]
    symbols:
      panic: false
      # Its place in the ring on the pond, measured from its own tile.
      angle: = time * 0.6 + place / max(1, ducklings) * tau
      berth: = node("/pond").world_position - node("..").world_position + vec3(cos(angle), 0, sin(angle)) * 1.4
    components: {Duckling: {}}
    area: {shape: sphere, size: 1.5, tags: duck, enabled: = mood == "lost" && !panic}
    behavior:
      radius: 0.25
      first:
        - {if: = panic, do: {flee: /duck}, speed: 3.5}
        - {if: = mood == "following", follow: {target: = leader, distance: 0.75}, speed: 5.2}
        - {if: = mood == "home", go_to: {point: = berth}, loop: true, speed: 4}
        - {wander: 1.5, speed: 1.2}
    children:
      look: Looks/Duckling
      call:
        visible: = mood == "lost" && fract(time / 2 + beat) < 0.6
        symbols: {beat: '= random(node("../..").position.x)'}
        position: [0, 0.9, 0]
        interface: {text: peep!, anchor: node}
        style: {size: 18, bold: true, color: "#fff3a8"}
    on:
      joined:
        - sound: {play: sounds/peep.ogg, pitch: = 0.9 + place * 0.08}
        - effect: Sparkle
      startled:
        - effect: {name: Feathers, with: {tint: "#ffd93b"}}
        - set: {panic: true}
        - wait: 1.2
        - set: {panic: false}

  Fox:
    params:
      chase: {default: 3.8, doc: "Its speed, where the duck's is 5."}
      Rounds: {paths: ["behavior.first[2]"], doc: What it does until it sees her.}
    tags: [fox]
    symbols: {scared: false}
    character: {size: [0.8, 1, 0.8], offset: [0, 0.5, 0], step_height: 0.15, layer: fox}
    behavior:
      first:
        - {if: = scared, do: {flee: /duck}, speed: 4.5}
        - if: = !node("/duck").safe
          follow: {target: /duck, within: 5.5, give_up: 7, sight: true, distance: 0.5}
          speed: = chase
        - {wander: 5, speed: 2}
    children:
      look: Looks/Fox
      alarm:
        visible: = doing == "follow"
        position: [0, 1.5, 0]
        interface: {text: "!", anchor: node}
        style: {size: 44, bold: true, color: "#ff5040"}
      jaws:
        position: [0, 0.2, -0.25]
        area: {shape: sphere, size: 1.2, tags: [duck, duckling], enabled: = !scared && !node("/duck").safe}
        on:
          enter duck: {send: {event: bitten, to: other}}
          enter duckling:
            if: = other.mood == "following"
            do: [{sound: sounds/bite.ogg}, {send: {event: bitten, to: other}}]
    on:
      startled:
        again: restart
        do:
          - sound: sounds/yelp.ogg
          - set: {scared: true}
          - wait: 3
          - set: {scared: false}
      contact loose:
        if: = speed > 5 && !scared
        do: [{set: {score: = score + 50}}, {effect: Sparkle}, {send: {event: startled, to: self}}]
