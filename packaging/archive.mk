# Builds ./refract and librefract.a. It needs a C++20 compiler and nothing else.
CXXFLAGS ?= -O2
sources := $(shell find . -name '*.cpp')
program_objects := $(patsubst %.cpp,%.o,$(filter ./driver/cli/%,$(sources)))
library_objects := $(patsubst %.cpp,%.o,$(filter-out ./driver/cli/%,$(sources)))

refract: $(program_objects) librefract.a
	$(CXX) $(LDFLAGS) -pthread $^ -o $@

librefract.a: $(library_objects)
	rm -f $@
	$(AR) qcs $@ $^

%.o: %.cpp
	$(CXX) -std=c++20 -fno-exceptions -fno-rtti -ffp-contract=off -DNDEBUG -I. $(CXXFLAGS) -c $< -o $@
