// flags: -T lib_6_6
// error@any: [no-entry-points]
float helper() { return 1; }
