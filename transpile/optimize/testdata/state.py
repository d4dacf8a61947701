total = 0


@outputSchema("n:int")
def running(n):
    global total
    total += n
    return total
