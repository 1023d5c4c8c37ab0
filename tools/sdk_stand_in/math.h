#define NAN __builtin_nanf("")
#define INFINITY __builtin_inff()
double fabs(double);
float fabsf(float);
double exp(double);
double sqrt(double);
double cos(double);
double sin(double);
