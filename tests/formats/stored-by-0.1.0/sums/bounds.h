#define MOST 999
