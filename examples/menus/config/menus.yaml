# Three pages. The symbol `page` says which one shows.
actor:
  Link:
    params: {text: Back, to: title}
    interface: {type: button, text: = text}
    on: {click: {set: {page: = to}}}

  Title:
    interface: {anchor: center, width: 560, align: center}
    children:
      name: {interface: {type: title, text: Lantern Bay}, style: {size: 84}}
      motto:
        interface: {text: "Keep the light burning until dawn"}
        style: {color: "#ffdf9e", size: 24}
      choices:
        interface: {width: 300, padding: [0, 28]}
        children:
          play: {use: Link, with: {text: Play, to: game}}
          load: {interface: {type: button, text: Continue, disabled: true}}
          settings: {use: Link, with: {text: Settings, to: settings}}
          quit: {interface: {type: button, text: Quit}, on: {click: quit}}

  Settings:
    interface: {type: panel, width: 520}
    children:
      heading: {interface: {type: title, text: Settings}, style: {size: 36}}
      player:
        interface: {layout: row}
        children:
          label: {interface: {text: Name, grow: 1}}
          field:
            interface: {type: field, text: = player, hint: Your name, limit: 24}
            on: {change: {set: {player: = text}}}
      music:
        interface: {type: slider, text: = "Music " + str(music) + "%", value: = music, max: 100, step: 5}
        on: {change: {set: {music: = value}}}
      hints:
        interface: {type: toggle, text: Show hints, checked: = hints}
        on: {change: {set: {hints: = checked}}}
      note:
        interface:
          text: Use the mouse, the arrow keys or a gamepad. Changes take effect at once, and long lines wrap.
          padding: [0, 8]
        style: {size: 17, color: "#97a3bf"}
      back: Link

  Display:
    interface: {focusable: false}
    symbols: {oil: = 1 - fract(time / 20 + 0.3)}
    children:
      keeper:
        interface: {type: panel, anchor: top_left, padding: [18, 14], gap: 6}
        children:
          name: {interface: {text: = player}, style: {bold: true}}
          oil:
            interface: {type: bar, value: = oil}
            style: {accent: '= mix("#ff5a4d", "#6fe08a", oil)'}
      ships:
        interface: {text: = "Ships " + str(floor(time / 3)), anchor: top_right}
        style: {size: 36, bold: true}
      hint: {visible: = hints, interface: {text: "The oil runs low. Watch the bar!", anchor: bottom}}
      menu: {use: Link, with: {text: Menu}, interface: {anchor: bottom_right}}

scene:
  Main:
    background: "#27406b"
    ambient: "#55648c"
    children:
      camera: {position: [0, 3, 14], camera: {look_at: [0, 3, 0], fov: 45}}
      moon: {rotation: [-25, -50, 0], light: {type: directional, color: "#c9d6ff", intensity: 0.6}}
      sea: {scale: 400, model: {shape: plane, material: {color: "#1b3560", roughness: 1}}}
      rock: {position: [6.5, 0, 0], scale: [5, 1.6, 4], model: {shape: sphere, material: {color: "#59607a"}}}
      tower: {position: [6.5, 2.5, 0], scale: [1.1, 4, 1.1], model: {shape: cylinder}}
      lamp:
        position: [6.5, 4.9, 0]
        model: {shape: sphere, material: {color: "#ffd873", shading: unlit}}
        children:
          tag: {visible: = page == "game", interface: {text: The lamp, anchor: node, offset: [0, -40]}}

      title: {use: Title, visible: = page == "title"}
      settings: {use: Settings, visible: = page == "settings"}
      display: {use: Display, visible: = page == "game"}
