# What lies about in the levels. None of it has any C.
actor:
  Pond:
    area: {shape: sphere, size: 3.8, tags: duck}
    children: {look: Looks/Pond}
    on:
      enter: {send: {event: pond_reached, to: self}}
      every 0.25: # For a duckling that she meets while she is in it.
        if: = occupants > 0
        do: {send: {event: pond_reached, to: self}}

  Pickup:
    area: {shape: sphere, size: 1.1, tags: duck}
    children:
      shadow: {use: Shadow, scale: [0.5, 0.01, 0.5]}
      look:
        position: = vec3(0, 0.5 + sin(time * 3) * 0.08, 0)
        rotation: = vec3(0, time * 90, 0)

  Berry:
    use: Pickup
    children: {look: {children: {berry: Looks/Berry}}}
    on:
      enter: [{set: {score: = score + 25}}, {sound: sounds/berry.ogg}, {effect: Sparkle}, destroy]

  Clover:
    use: Pickup
    tags: [clover]
    children: {look: {children: {clover: Looks/Clover}}}
    on:
      enter:
        - set: {hearts: "= min(hearts + 1, 5)"}
        - sound: sounds/chime.ogg
        - send: {event: notice, with: {message: A lucky clover!}}
        - destroy

  Key:
    use: Pickup
    tags: [key]
    children: {look: {children: {key: Looks/Key}}}
    on:
      enter:
        - set: {gate_open: true}
        - sound: sounds/chime.ogg
        - send: {event: notice, with: {message: The orchard gate is open}}
        - destroy

  Gate:
    body: {type: static, size: [1.5, 2, 0.4], offset: [0, 1, 0], enabled: = !gate_open}
    area: {size: [1.5, 2, 1.6], tags: duck, enabled: = !gate_open}
    children:
      look: {use: Looks/Gate, rotation: '= vec3(0, if(gate_open, 85, 0), 0)'}
    on:
      enter: {send: {event: notice, with: {message: Locked. Find the key!}}}

  Crate:
    tags: [loose]
    position: [0, 0.5, 0]
    model: {shape: box, material: {use: Paint, texture: images/crate.png}}
    body: {mass: 4}
    on: {contact: {if: = speed > 3, do: {sound: sounds/thud.ogg}}}

  Pumpkin:
    use: Crate
    model: {use: Ball, with: {tint: "#f08a24"}}
    scale: 0.9
    body: {mass: 3, bounce: 0.5, drag: 0.5, spin_drag: 1.5}
    children:
      stalk: {model: {use: Block, with: {tint: "#4c7a2c"}}, position: [0, 0.53, 0], scale: [0.13, 0.22, 0.13]}
