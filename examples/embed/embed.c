/* Compiles a shader from memory and prints its WGSL.
 *
 *   cc embed.c $(pkg-config --cflags --libs refract) */
#include <refract.h>
#include <stdio.h>
#include <string.h>

static const char shader[] =
    "#include \"palette.hlsli\"\n"
    "float4 main() : SV_Target { return Orange; }\n";

static refract_file_status read_include(void* context, const char* path, refract_text* text) {
  (void)context;
  if (strcmp(path, "palette.hlsli") != 0) return REFRACT_FILE_MISSING;
  text->data = "static const float4 Orange = float4(1, 0.5, 0, 1);\n";
  text->size = strlen(text->data);
  return REFRACT_FILE_FOUND;
}

int main(void) {
  const char* arguments[] = {"-T", "ps_6_0", "orange.hlsl"};
  const refract_job job = {.arguments = arguments,
                           .argument_count = 3,
                           .source = {shader, sizeof shader - 1},
                           .read_file = read_include,
                           .memory_cap = 16 << 20};
  const refract_result* result = refract_compile(&job);
  const int status = result->status;
  fputs(result->messages.data, stderr);
  if (status == REFRACT_OK) fputs(result->outputs[0].text.data, stdout);
  refract_free(result);
  return status;
}
