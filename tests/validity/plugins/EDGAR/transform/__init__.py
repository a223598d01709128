"""Stands in for the SEC's transforms. It registers ours."""

from arelle.ModelValue import qname

NAMESPACE = "http://www.sec.gov/inlineXBRL/transformation/2015-08-31"


def load(transforms):
    from auditflow.xbrl.transforms import TRANSFORMS

    transforms.update({qname(NAMESPACE, name): each for name, each in TRANSFORMS.items()})


__pluginInfo__ = {
    "name": "Transforms, a stand-in",
    "version": "1.0",
    "description": "",
    "license": "Apache-2",
    "author": "",
    "copyright": "",
    "ModelManager.LoadCustomTransforms": load,
}
