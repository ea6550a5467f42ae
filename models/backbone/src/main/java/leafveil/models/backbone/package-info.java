/** The public pretrained backbone, DINOv2 (Oquab et al. 2023), which a client runs in the clear on its own photo. */
package leafveil.models.backbone;
