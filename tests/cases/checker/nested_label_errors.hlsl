[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex) {
  switch (index) {
    case 0:
      if (uint next = index + 1) {  // error: [jump-past-condition]
        case 1: break;
      }
      while (true) {
        case 0: break;  // error: [duplicate-case]
      }
  }
  if (index) {
    default: return;  // error: 'default' must be inside a switch
  }
}
