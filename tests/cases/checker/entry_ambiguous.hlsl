// flags: -T vs_6_0 -E main
void main(int a : A) {}
void main(float a : A) {}  // error: [ambiguous-entry-point]
