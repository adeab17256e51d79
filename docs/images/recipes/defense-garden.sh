shot defense-garden.jpg defense --project "$root/examples/garden" --map cabbage-patch
