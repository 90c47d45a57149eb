/* Prints the bytes of the values in `draw.mjs`, placed by the generated structs. Both C and C++. */
#include <stdio.h>
#include <string.h>

#include "awkward.h"

static void print(const void* data, size_t size) {
  size_t i;
  for (i = 0; i < size; ++i) printf("%02x", ((const unsigned char*)data)[i]);
  printf("\n");
}

int main(void) {
  static awkward_Frame frame;
  static awkward_Lights_element lights[2];
  frame.weights[1][0] = 2;
  frame.weights_last = 3;
  frame.after_array = 4;
  frame.by_columns_last[0] = 5;
  frame.by_columns[1][2] = 6;
  frame.after_matrix = 7;
  frame.by_rows[1][0][1] = 8;
  frame.sun_last.basis[0][1] = 9;
  frame.sun_last.is_on = 1;
  frame.last = -10;
  lights[1].color[2] = 11;
  lights[1].basis[2][0] = 12;
  print(&frame, AWKWARD_FRAME_SIZE);
  print(lights, 2 * AWKWARD_LIGHTS_STRIDE);
  printf("%d %d\n", AWKWARD_LIGHTS_WGSL_BINDING, strstr((const char*)AWKWARD_WGSL_CODE, "fn PSMain") != NULL);
  return 0;
}
