# Lists the hand-written C and C++ files.
c_sources() { find variants bench tests examples -name '*.[ch]' -o -name '*.cpp' | sort; }
