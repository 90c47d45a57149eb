// flags: -T vs_6_0 -E main
[shader("pixel")]  // error: [stage-conflict]
void main() {}
