// Draws the scene that the page's address names, for ever. See ../README.md.
import * as THREE from "three";
import { BloomEffect, EffectComposer, EffectPass, RenderPass, ToneMappingEffect, ToneMappingMode } from "postprocessing";
import { night } from "./night.js";
import { village } from "./village.js";

/**
 * @callback MakeScene
 * @param {THREE.PerspectiveCamera} camera
 * @param {URLSearchParams} options
 * @returns {Promise<{ scene: THREE.Scene, move: (timeS: number) => void }>}
 */

const WIDTH = 1280, HEIGHT = 720, FRAME_S = 1 / 60;
const options = new URLSearchParams(location.search);
const camera = new THREE.PerspectiveCamera(70, WIDTH / HEIGHT, 0.1, 1000);
const { scene, move } = await (options.get("scene") === "village" ? village : night)(camera, options);

const renderer = new THREE.WebGLRenderer({ antialias: false, depth: false, stencil: false });
renderer.setSize(WIDTH, HEIGHT);
renderer.shadowMap.enabled = true;
renderer.shadowMap.type = THREE.BasicShadowMap;
renderer.shadowMap.autoUpdate = !options.has("keepShadows");
renderer.shadowMap.needsUpdate = true;
document.body.append(renderer.domElement);
const composer = new EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType });
composer.addPass(new RenderPass(scene, camera));
const bloom = new BloomEffect({ mipmapBlur: true, levels: 5, intensity: 0.15, radius: 0.7, luminanceThreshold: 1 });
composer.addPass(new EffectPass(camera, bloom, new ToneMappingEffect({ mode: ToneMappingMode.AGX })));
bloom.setSize(WIDTH / 2, HEIGHT / 2); // so that its first level is 180 px high

for (let frame = 0; ; frame++) {
  await new Promise((drawn) => requestAnimationFrame(() => {
    move(frame * FRAME_S);
    composer.render();
    drawn(undefined);
  }));
}
