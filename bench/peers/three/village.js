// The village, from the files that `nightjar bench village --write-scene` makes.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Landscape, TO_MOON } from "./landscape.js";

const SIDE_M = 210, FOG_END_M = 90;
/** No model reaches further than this from its foot. */
const REACH_M = 4.5;

/** @typedef {{ kind: number, foot: [number, number, number], yawDeg: number }} Plot */

/**
 * One kind of model, instanced. three.js culls an InstancedMesh as a whole, so this picks and sorts its copies.
 * @param {Landscape} land @param {number} kind @param {Plot[]} plots
 */
async function addKind(land, kind, plots) {
  const file = await new GLTFLoader().loadAsync(`site/assets/village/models/${kind}.glb`);
  const copies = plots.map(({ foot, yawDeg }) => ({
    sphere: new THREE.Sphere(new THREE.Vector3(...foot), REACH_M),
    matrix: new THREE.Matrix4().makeRotationY(THREE.MathUtils.degToRad(yawDeg)).setPosition(...foot),
  }));
  const places = new THREE.InstancedBufferAttribute(new Float32Array(16 * copies.length), 16);
  /** @type {THREE.InstancedMesh[]} */
  const parts = [];
  file.scene.traverse((mesh) => {
    if (!(mesh instanceof THREE.Mesh)) return;
    const part = new THREE.InstancedMesh(mesh.geometry, new THREE.MeshLambertMaterial({ map: mesh.material.map }), 1);
    part.instanceMatrix = places;
    part.frustumCulled = false;
    parts.push(part);
  });
  parts.forEach((part) => land.add(part));

  return (/** @type {(sphere: THREE.Sphere) => boolean} */ isWanted, /** @type {THREE.Vector3} */ eye) => {
    const wanted = copies.filter(({ sphere }) => isWanted(sphere));
    wanted.sort((a, b) => a.sphere.center.distanceToSquared(eye) - b.sphere.center.distanceToSquared(eye));
    wanted.forEach(({ matrix }, i) => matrix.toArray(places.array, 16 * i));
    places.needsUpdate = true;
    for (const part of parts) part.count = wanted.length;
  };
}

/** @type {import("./main.js").MakeScene} */
export async function village(camera) {
  const land = new Landscape(SIDE_M, 20, FOG_END_M), { scene } = land;
  /** @type {{ kinds: number, models: Plot[], lamps: [number, number, number][] }} */
  const layout = await (await fetch("site/village.json")).json();
  const kinds = await Promise.all(Array.from({ length: layout.kinds }, (_, kind) =>
    addKind(land, kind, layout.models.filter((plot) => plot.kind === kind))));

  for (const position of layout.lamps) {
    const lamp = new THREE.PointLight(0xffb060, 72, 13);
    lamp.position.set(...position);
    scene.add(lamp);
  }
  const moon = new THREE.DirectionalLight(0xbfd4ff, 0.25 * Math.PI), half = 0.7 * SIDE_M;
  moon.position.copy(TO_MOON);
  moon.castShadow = true;
  moon.shadow.mapSize.set(2048, 2048);
  moon.shadow.normalBias = 0.1;
  Object.assign(moon.shadow.camera, { left: -half, right: half, top: half / 2.5, bottom: -half / 2.5, far: 600 });
  // Its map is drawn once, in the first frame, which has every model.
  moon.shadow.autoUpdate = false;
  moon.shadow.needsUpdate = true;
  scene.add(moon);

  const frustum = new THREE.Frustum(), clipFromWorld = new THREE.Matrix4();
  return {
    scene,
    move(timeS) {
      camera.position.set(0, 6, 42 - 2 * (timeS % 10));
      camera.rotation.set(-0.15, 0.1 * Math.sin(timeS), 0, "YXZ");
      camera.updateMatrixWorld();
      frustum.setFromProjectionMatrix(clipFromWorld.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
      const isSeen = (/** @type {THREE.Sphere} */ sphere) =>
        sphere.center.distanceTo(camera.position) < FOG_END_M + REACH_M / 2 && frustum.intersectsSphere(sphere);
      for (const pick of kinds) pick(timeS === 0 ? () => true : isSeen, camera.position);
    },
  };
}
