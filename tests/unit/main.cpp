#define BOOST_TEST_MODULE refract
#include <boost/test/unit_test.hpp>
