// The ground and the sky that both scenes have, as in bench/scenes/src/landscape.rs.
import * as THREE from "three";

/** @type {(i: number, axis: number) => number} */
export const spread = (i, axis) => (i * Math.sqrt([2, 3, 5][axis])) % 1;

/** Where the moon is, from the night scene's camera. */
export const TO_MOON = new THREE.Vector3(-120, 128, -300);

export class Landscape {
  /** @param {number} sideM @param {number} fogStartM @param {number} fogEndM */
  constructor(sideM, fogStartM, fogEndM) {
    this.sideM = sideM;
    this.scene = new THREE.Scene();
    this.scene.background = new THREE.Color(0x03040a);
    this.scene.fog = new THREE.Fog(0x03040a, fogStartM, fogEndM);
    this.scene.add(new THREE.AmbientLight(0x8fb0ff, 0.04 * Math.PI));

    const ground = new THREE.PlaneGeometry(sideM, sideM, 128, 128).rotateX(-Math.PI / 2);
    const points = ground.attributes.position;
    for (let i = 0; i < points.count; i++) points.setY(i, this.pointAbove(points.getX(i), 0, points.getZ(i)).y);
    ground.computeVertexNormals();
    this.add(new THREE.Mesh(ground, new THREE.MeshLambertMaterial({ color: 0xe6edf7 })));

    const stars = Array.from({ length: 2000 }, (_, i) => {
      const turn = spread(i, 0) * 2 * Math.PI, up = spread(i, 1), out = Math.sqrt(1 - up * up);
      return new THREE.Vector3(Math.cos(turn) * out, up, Math.sin(turn) * out).multiplyScalar(400);
    });
    this.scene.add(new THREE.Points(new THREE.BufferGeometry().setFromPoints(stars),
      new THREE.PointsMaterial({ color: 0x606060, size: 1, sizeAttenuation: false, fog: false })));
    const moon = new THREE.Mesh(new THREE.SphereGeometry(12),
      new THREE.MeshBasicMaterial({ color: new THREE.Color(0xbfd4ff).multiplyScalar(30), fog: false }));
    moon.position.copy(TO_MOON).add({ x: 0, y: 2, z: 20 });
    this.scene.add(moon);
  }

  /** @param {number} x @param {number} aboveM @param {number} z */
  pointAbove(x, aboveM, z) {
    const rim = Math.max(0, 1 - (Math.max(Math.abs(x), Math.abs(z)) / (this.sideM / 2)) ** 4);
    const waves = 1.2 * Math.sin(x * 0.15) * Math.cos(z * 0.12) + 0.6 * Math.sin(x * 0.31 + z * 0.27);
    return new THREE.Vector3(x, rim * waves + aboveM, z);
  }

  /** Adds something that casts and takes shadows. @param {THREE.Mesh} mesh */
  add(mesh) {
    mesh.castShadow = mesh.receiveShadow = true;
    this.scene.add(mesh);
  }
}
