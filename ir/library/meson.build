# Each `some_name.hlsl` becomes `ir::kSomeNameLibrary`, in "ir/library/some_name.hlsl.h".
embedded = [
  'double.hlsl',
  'glsl_bits.hlsl',
  'glsl_half.hlsl',
  'half_bits.hlsl',
  'int64.hlsl',
  'interpolation.hlsl',
  'sampling.hlsl',
]

foreach file : embedded
  name = ''
  foreach word : file.split('.')[0].split('_')
    name += word.substring(0, 1).to_upper() + word.substring(1)
  endforeach
  configure_file(
    input: 'source.h.in',
    output: file + '.h',
    configuration: {'file': file, 'name': name, 'text': import('fs').read(file)},
  )
endforeach
