// flags: --dump tokens
#define COUNT 2
Buffer<vector<int, COUNT>> sample;
// output matches: 3:1 +type +Buffer\n +3:7 +template < +<
// output matches: 3:20 +number +2 +\(from COUNT\)
// output matches: 3:25 +template > +>\n +3:26 +template > +>\n +3:28 +name +sample
