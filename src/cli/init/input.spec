# The lines of the input, and then its constraints. Cases are generated, validated and shrunk by this.
n
a[n]

1 <= n <= 1000
-10^6 <= a <= 10^6
