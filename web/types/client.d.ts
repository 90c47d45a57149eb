// Add "refract-hlsl/client" to tsconfig's `types` to give imported shaders their type.
declare module '*.hlsl' {
  const shader: import('refract-hlsl').Shader;
  export default shader;
}
