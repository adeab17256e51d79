// The night scene, as in bench/scenes/src/night.rs.
import * as THREE from "three";
import { Landscape, spread } from "./landscape.js";

/** @type {import("./main.js").MakeScene} */
export async function night(camera, options) {
  const land = new Landscape(87, 10, 65), { scene } = land;
  const cube = new THREE.BoxGeometry(2, 2, 2), wood = new THREE.MeshLambertMaterial({ color: 0x805933 });
  for (let i = 1; i <= 24; i++) {
    const crate = new THREE.Mesh(cube, wood);
    crate.position.copy(land.pointAbove(spread(i, 0) * 60 - 30, 1, spread(i, 1) * 45 - 30));
    land.add(crate);
  }

  for (const [x, z, towardX, towardZ] of [[0.3, 20, 0, -1], [-12, 6, 1, 0], [10, -6, -1, 0]]) {
    const torch = new THREE.SpotLight(0xffffff, 420, 40, 0.47, 0.4);
    torch.position.copy(land.pointAbove(x, 1.4, z));
    torch.target.position.copy(torch.position).add(new THREE.Vector3(towardX, -0.2, towardZ));
    torch.castShadow = true;
    torch.shadow.mapSize.set(1024, 1024);
    scene.add(torch, torch.target);
  }

  // A quad faces the camera, which looks along -Z.
  const count = Number(options.get("balls") ?? 64), place = new THREE.Matrix4();
  const balls = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.16, 0.16),
    new THREE.MeshBasicMaterial({ color: 0xff3399 }), count);
  balls.frustumCulled = false;
  scene.add(balls);
  const rests = Array.from({ length: count }, (_, i) =>
    land.pointAbove(spread(i, 0) * 40 - 20, 1 + spread(i, 1) * 6, spread(i, 2) * 40 - 25));
  camera.position.copy(land.pointAbove(0, 1.6, 20));

  return {
    scene,
    move(timeS) {
      rests.forEach(({ x, y, z }, i) => balls.setMatrixAt(i, place.makeTranslation(x, y + 0.5 * Math.sin(timeS + x), z)));
      balls.instanceMatrix.needsUpdate = true;
    },
  };
}
