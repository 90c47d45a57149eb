float nothing() {
}  // error: [missing-return]

float statements(int2 cell, float4x4 m) {
  if (cell > 0) return;  // error: [vector-condition]
  // error@-1: [missing-return-value]
  break;     // error: 'break' must be inside a loop or a switch [misplaced-statement]
  switch (cell) {  // error: [bad-selector]
    default:
      continue;  // error: 'continue' must be inside a loop
  }
  switch (cell.x) {
    case 1:
    case 3 - 2:  // error: this switch already has a case 1 [duplicate-case]
    case cell.y:  // error: [not-constant]
      break;
  }
  return 0;
}

void procedure() {
  return 1;  // error: [unwanted-return-value]
}
