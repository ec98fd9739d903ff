"""The session holds a worker to tighter limits. These stop what is too quick for it to see."""

import resource

COMMON = {
    resource.RLIMIT_NOFILE: 64,
    resource.RLIMIT_CPU: 3600,
    resource.RLIMIT_FSIZE: 0,
    resource.RLIMIT_CORE: 0,
}


def limit(further: dict[int, int]) -> None:
    for kind, wanted in {**further, **COMMON}.items():
        _, ceiling = resource.getrlimit(kind)
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (value, value))
