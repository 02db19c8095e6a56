// A headless game, whose Matter world is stepped by hand.

export const scene = await new Promise((resolve) => {
  const physics = { default: "matter", matter: { autoUpdate: false, gravity: { x: 0, y: 0 } } };
  const config = {
    create() {
      resolve(this);
    },
  };
  new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, physics, scene: config });
});
