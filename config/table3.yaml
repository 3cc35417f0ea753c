# All of table 3. Lay this over mit1003.yaml, toronto.yaml and kienzle.yaml.
use:
  image_saliency: [mit1003, toronto, kienzle]
