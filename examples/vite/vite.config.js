import refract from 'refract-hlsl/vite';

export default { plugins: [refract()] };
