def first(seed):
    return seed % 1000
