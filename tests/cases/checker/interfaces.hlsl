interface Light {
  float power();
  float range;  // error: cannot be in an interface
};
class Broken : Light { float colour() { return 1; } };
struct Rock { float power() { return 0; } };
float shine(Light light) { return light.power(); }

[numthreads(1, 1, 1)]
void main() {
  Light light;  // error: 'Light', which is an interface [abstract-type]
  Broken broken;  // error: lacks its interface's method 'power'
  Rock rock;
  shine(rock);  // error: no 'shine' takes (Rock)
}
