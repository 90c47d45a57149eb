// flags: -T lib_6_6 -E main
void main() {}  // error: [no-stage]
