// A headless game, whose worlds are stepped by hand.

export const scene = await new Promise((resolve) => {
  const physics = { matter: { autoUpdate: false, gravity: { x: 0, y: 0 } }, arcade: { customUpdate: true } };
  const config = {
    physics,
    create() {
      resolve(this);
    },
  };
  new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, scene: config });
});
