name: Menus
window: {samples: 4}
symbols: {page: title, player: Ada, music: 70, hints: true}
